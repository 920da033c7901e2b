"""Pith as a LlamaIndex node postprocessor. Needs the extra `llama-index`."""

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle
from pydantic import ConfigDict

from pith._passages import compress


class PithPostprocessor(BaseNodePostprocessor):  # type: ignore[misc]  # Untyped unless installed.
    """Keeps the sentences that answer the query, and drops the nodes that have none.

    Takes the options of `pith.summarize`, as in `PithPostprocessor(words=200)`. The nodes share
    the budget.
    """

    model_config = ConfigDict(extra="allow")

    @classmethod
    def class_name(cls) -> str:
        return "PithPostprocessor"

    def model_post_init(self, context: object, /) -> None:
        compress([], "", self.model_extra)  # Fails for wrong options.

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = ((found.node.get_content(), found.node.metadata) for found in nodes)
        query = query_bundle.query_str if query_bundle else ""
        kept = []
        for place, text in compress(passages, query, self.model_extra).items():
            node = nodes[place].node.model_copy(deep=True)  # The index keeps the whole text.
            node.set_content(text)
            kept.append(NodeWithScore(node=node, score=nodes[place].score))
        return kept
