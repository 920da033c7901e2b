"""Retrains the built-in models, and says whether they came out as the same bytes.

With --write, replaces the files in models/ instead.
"""

import sys

from bench.frame.arguments import parser
from bench.frame.corpora import Corpora
from bench.frame.programs import ROOT, daemon

# Those whose stated licence permits commercial use without share-alike.
FIT_TO_SHIP = ("cnndm", "scitldr", "aclsum", "scisumm", "bva", "qmsum", "qmsum-query", "opinosis")
KINDS = {"default": "neural", "classic": "classic"}


def retrain(corpora: Corpora) -> dict[str, bytes]:
    """Each built-in model's file, by the commands that any user has."""
    files = {}
    with daemon() as pithd:
        flags = ["--labels", "oracle", "--hold-back", "0"]
        for name in FIT_TO_SHIP:
            flags += ["--corpus", pithd.import_corpus(corpora, name, "train")]
        for name, kind in KINDS.items():
            file = pithd.scratch / name
            pithd.pith("train", f"built-in-{name}", "--kind", kind, *flags)
            pithd.pith("model", "export", f"built-in-{name}", file)
            files[name] = file.read_bytes()
    return files


def main() -> int:
    arguments = parser(__doc__).parse_args()
    changed = False
    for name, content in retrain(arguments.corpora).items():
        path = ROOT / "models" / f"{name}-1.pith"
        same = path.read_bytes() == content
        print(f"{name}: {len(content):,} bytes, {'the same' if same else 'changed'}")
        changed |= not same
        if arguments.write:
            path.write_bytes(content)
    return int(changed and not arguments.write)


if __name__ == "__main__":
    sys.exit(main())
