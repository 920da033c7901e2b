"""Pith as a LangChain document compressor. Needs the extra `langchain`."""

from collections.abc import Sequence

from langchain_core.callbacks import Callbacks
from langchain_core.documents import BaseDocumentCompressor, Document
from pydantic import ConfigDict

from pith._passages import compress


class PithCompressor(BaseDocumentCompressor):  # type: ignore[misc]  # Untyped unless installed.
    """Keeps the sentences that answer the query, and drops the documents that have none.

    Takes the options of `pith.summarize`, as in `PithCompressor(words=200)`. The documents share
    the budget.
    """

    model_config = ConfigDict(extra="allow")

    def model_post_init(self, context: object, /) -> None:
        compress([], "", self.model_extra)  # Fails for wrong options.

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks = None
    ) -> Sequence[Document]:
        passages = ((document.page_content, document.metadata) for document in documents)
        return [
            documents[place].model_copy(update={"page_content": text}, deep=True)
            for place, text in compress(passages, query, self.model_extra).items()
        ]
