"""The client of pithd, the extractive summarization daemon.

    with Client("127.0.0.1:7484") as client:
        for sentence in client.summarize(text, sentences=2).sentences:
            print(text[sentence.begin : sentence.end])

Results are the API's own messages, which are in `pith_client.v1`.
"""

from pith_client._channel import Access
from pith_client._clients import AsyncClient, Client
from pith_client._errors import PithError
from pith_client._fields import Options, Scoring, Text

__all__ = ["Access", "AsyncClient", "Client", "Options", "PithError", "Scoring", "Text"]
