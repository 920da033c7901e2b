"""The extras, against the real packages. tests/long/python-extras runs this."""

import asyncio

import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from llama_index.core import SummaryIndex
from llama_index.core.llms import MockLLM
from llama_index.core.schema import TextNode
from tokenizers import Tokenizer

import pith
from pith.langchain import PithCompressor
from pith.llama_index import PithPostprocessor

QUESTION = "How much does the ferry cost?"
ANSWER = "The ferry will cost 12 million crowns."
PASSAGES = [
    "Bread is baked at dawn. The ovens are old.",
    f"Gulls nest on the pier in spring. {ANSWER} Nobody swims in the harbour.",
]


def test_langchain_keeps_the_answer_with_its_metadata() -> None:
    documents = [Document(text, id=str(i), metadata={"at": i}) for i, text in enumerate(PASSAGES)]
    compressor: BaseDocumentCompressor = PithCompressor(words=8)
    expected = [Document(ANSWER, id="1", metadata={"at": 1})]
    assert compressor.compress_documents(documents, QUESTION) == expected
    assert asyncio.run(compressor.acompress_documents(documents, QUESTION)) == expected
    assert compressor.compress_documents([], QUESTION) == []
    assert [document.page_content for document in documents] == PASSAGES


def test_llama_index_prompts_with_the_answer_alone() -> None:
    nodes = [TextNode(text=text, id_=str(i)) for i, text in enumerate(PASSAGES)]
    postprocessor = PithPostprocessor.from_dict(PithPostprocessor(words=8).to_dict())
    engine = SummaryIndex(nodes).as_query_engine(MockLLM(), node_postprocessors=[postprocessor])
    response = engine.query(QUESTION)  # MockLLM answers with its prompt.
    assert [(found.node_id, found.text) for found in response.source_nodes] == [("1", ANSWER)]
    assert ANSWER in str(response)
    assert "Gulls" not in str(response)
    assert [node.text for node in nodes] == PASSAGES


def test_a_tokenizer_comes_from_hugging_face_by_name() -> None:
    name, text = "openai-community/gpt2", " ".join(PASSAGES)
    summary = pith.summarize(text, tokens=20, tokenizer=name).summary
    assert 10 < len(Tokenizer.from_pretrained(name).compile().encode(summary).ids) <= 20


def test_no_document_is_kept_where_none_answers() -> None:
    compressor, documents = PithCompressor(min_relevance=0.15), list(map(Document, PASSAGES))
    assert compressor.compress_documents(documents, QUESTION)
    assert compressor.compress_documents(documents, "Who painted the Sistine Chapel?") == []


@pytest.mark.parametrize("adapter", [PithCompressor, PithPostprocessor])
def test_a_wrong_option_fails_at_once(adapter: type) -> None:
    with pytest.raises(ValueError, match="wrods"):
        adapter(wrods=8)
