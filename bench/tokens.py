"""Token budgets: counts beside the packages tokenizers and tiktoken.

Downloads three tokenizers from Hugging Face, and trains others of the kinds that newer
models have. Fails if any count differs, or a summary is over its budget.
"""

import base64
import json
import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import tiktoken
from huggingface_hub import hf_hub_download
from tiktoken_ext import openai_public
from tokenizers import AddedToken, Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers

from bench.frame.arguments import parser
from bench.frame.programs import output_of, program
from bench.frame.report import publish, table

MODELS = ("openai-community/gpt2", "FacebookAI/roberta-base", "HuggingFaceTB/SmolLM2-135M-Instruct")
BUDGET = 200
QWEN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}|"
    r" ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
PIECES = (
    *(" ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\u00a0", "\u180e", "\x1c", "\x85", "\x00"),
    *("'s", "'LL", "'\u017f", "the", " The", "HTTPServer", "1", "2024", "3.14159", "!!", "/", "_"),
    *("e\u0301", "\u0323\u0307", "\ufb01", "図書館", "한국어", "слово", "हिन्दी", "👩\u200d🚀"),
    *("<|endoftext|>", "<mask>", "<s>", "<|im_start|>", "<word>", "<tail>"),
)


@dataclass(frozen=True)
class Subject:
    name: str
    file: Path
    count: Callable[[str], int]  # By the package.


def arbitrary_texts() -> list[str]:
    draw = random.Random(1)

    def piece() -> str:
        if draw.random() < 0.6:
            return draw.choice(PIECES) * draw.choice((1, 1, 1, 3))
        code = draw.randrange(draw.choice((0x80, 0x800, 0x10000, 0x20000, 0x110000)))
        return "" if 0xD800 <= code < 0xE000 else chr(code)

    return ["a" + "".join(piece() for _ in range(draw.randrange(40))) for _ in range(5000)]


def of_json(name: str, file: Path) -> Subject:
    tokenizer = Tokenizer.from_file(str(file))
    return Subject(name, file, lambda text: len(tokenizer.encode(text, add_special_tokens=False)))


def trained(texts: Sequence[str], scratch: Path) -> Iterator[Subject]:
    bytes_only = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    split = pre_tokenizers.Split(Regex(QWEN), "isolated")
    marks = (pre_tokenizers.Split(".", "contiguous"), pre_tokenizers.Digits())
    kinds = {
        "Trained: NFC, a pattern, whole words": (normalizers.NFC(), [split, bytes_only], True),
        "Trained: NFKC, marks, a space before": (
            normalizers.NFKC(),
            [*marks, pre_tokenizers.ByteLevel(add_prefix_space=True)],
            False,
        ),
    }
    for number, (name, (normalizer, steps, whole)) in enumerate(kinds.items()):
        tokenizer = Tokenizer(models.BPE(ignore_merges=whole))
        tokenizer.normalizer = normalizer
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(
            vocab_size=3000, initial_alphabet=alphabet, show_progress=False
        )
        tokenizer.train_from_iterator(texts, trainer)
        tokenizer.add_tokens(
            [AddedToken("<word>", single_word=True), AddedToken("<tail>", rstrip=True)]
        )
        tokenizer.save(str(scratch / f"{number}.json"))
        yield of_json(name, scratch / f"{number}.json")


def tiktokens(source: Path, scratch: Path) -> Iterator[Subject]:
    """Each of OpenAI's patterns over GPT-2's tokens, which unreachable ones fill out to the size
    that tells Pith the pattern."""
    visible = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    others = (byte for byte in range(256) if byte not in visible)
    byte_of = {chr(byte): byte for byte in visible} | {
        chr(256 + i): b for i, b in enumerate(others)
    }
    vocabulary = json.loads(source.read_bytes())["model"]["vocab"]
    real = [bytes(map(byte_of.__getitem__, token)) for token in vocabulary][:50_256]
    openai_public.load_tiktoken_bpe = lambda *_, **__: {}  # For the patterns alone.
    for name, size in (("r50k_base", 50_256), ("cl100k_base", 100_256), ("o200k_base", 199_998)):
        tokens = real + [b"\xff\xfe%d" % number for number in range(size - len(real))]
        ranks = {token: rank for rank, token in enumerate(tokens)}
        file = scratch / f"{name}.tiktoken"
        file.write_bytes(b"".join(b"%s %d\n" % (base64.b64encode(t), r) for t, r in ranks.items()))
        pattern = getattr(openai_public, name)()["pat_str"]
        encoding = tiktoken.Encoding(
            name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={}
        )
        yield Subject(f"`.tiktoken`, split as {name}", file, _counter(encoding))


def _counter(encoding: tiktoken.Encoding) -> Callable[[str], int]:
    return lambda text: len(encoding.encode_ordinary(text))


def wrong_counts(subject: Subject, texts: Sequence[str], file: Path) -> int:
    counts = output_of(program("bench_tokens"), "count", subject.file, file).split()
    wrong = [text for text, n in zip(texts, counts, strict=True) if int(n) != subject.count(text)]
    if wrong:
        print(f"{subject.name} differs on {min(wrong, key=len)!a}", file=sys.stderr)
    return len(wrong)


def used(subject: Subject, corpus: Path) -> list[float]:
    """The part of the budget that each long article's summary takes, by the package's count."""
    flags = ("--tokens", BUDGET, "--tokenizer", subject.file, "--jsonl", corpus)
    lines = output_of(program("pith"), "summarize", *flags).split("\n")[:-1]
    return [subject.count(json.loads(line)["summary"]) / BUDGET for line in lines]


def main() -> int:
    options = parser(__doc__).parse_args()
    corpus = options.corpora.path("cnndm", "test")
    articles = [json.loads(line)["text"] for line in corpus.read_bytes().splitlines()]
    texts = arbitrary_texts() + articles[:100]
    rows, faults = [], 0
    with tempfile.TemporaryDirectory(prefix="pith-bench-") as folder:
        scratch = Path(folder)
        long = [article for article in articles if len(article.split()) > 2 * BUDGET]
        for name, content in (("texts", texts), ("long", long)):
            lines = (json.dumps({"id": "", "text": text}) + "\n" for text in content)
            (scratch / name).write_text("".join(lines))
        subjects = [of_json(f"`{m}`", Path(hf_hub_download(m, "tokenizer.json"))) for m in MODELS]
        for subject in (*subjects, *tiktokens(subjects[0].file, scratch), *trained(texts, scratch)):
            wrong = wrong_counts(subject, texts, scratch / "texts")
            shares = used(subject, scratch / "long")
            over = sum(share > 1 for share in shares)
            faults += wrong + over
            use = f"{statistics.mean(shares):.0%} ({min(shares):.0%})"
            rows.append((subject.name, wrong, over, use))
    header = ("Tokenizer", "Wrong counts", "Over budget", "Used (least)")
    publish("tokens.md", "tokens", table(header, rows), write=options.write)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
