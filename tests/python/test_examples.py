"""The Go, Java and Node examples, as scripts/test-clients builds them, get what Python gets."""

from pathlib import Path

import pytest

from pith_client import Client
from programs import EMOJI, ROOT, Daemon, output_of

COMMANDS = {
    "go": 'bin/example "$@"',
    "java": 'mvn --batch-mode --quiet exec:java -Dexec.args="$*"',
    "node": 'node dist/example.js "$@"',
}


@pytest.mark.parametrize("language", COMMANDS)
def test_an_example_gets_the_same_summary_and_scores(
    language: str, client: Client, daemon: Daemon, tmp_path: Path
) -> None:
    file = tmp_path / "article.txt"
    file.write_text(EMOJI, encoding="utf-8")
    printed = output_of(
        "sh",
        "-c",
        COMMANDS[language],
        language,
        daemon.address,
        file,
        "ferry",
        cwd=ROOT / "client/examples" / language,
    )

    sentences = [EMOJI[s.begin : s.end] for s in client.summarize(EMOJI, sentences=2).sentences]
    assert "🚢" in sentences[0]
    model = client.train(f"like-{language}", "ferry.train")
    lead, trained = (
        s.metrics["rouge-1"].f
        for s in client.evaluate("ferry.test", ["lead", f"hmm:model={model.name}"]).systems
    )
    assert printed.splitlines() == [
        *sentences,
        f"lead {lead:.4f}",
        f"hmm:model=from-{language}@1 {trained:.4f}",
    ]
