"""Write the words of WordNet 3.0, irregular forms included, that the paper's profile bags are filtered by.

Usage: python scripts/make_wordnet_list.py [FOLDER]   (default: where Debian's wordnet-base puts it)
WordNet's licence ships in models/cartwise_models/candidates/WORDNET-LICENSE.
"""

import gzip
import sys
from pathlib import Path

TARGET = Path(__file__).parents[1] / "models/cartwise_models/paper/wordnet.txt.gz"


def main(folder: Path) -> None:
    names = [name for part in ("noun", "verb", "adj", "adv") for name in (f"index.{part}", f"{part}.exc")]
    lemmas = {line.partition(" ")[0] for name in names for line in (folder / name).read_text().splitlines()}
    words = sorted(filter(str.isalpha, lemmas))
    TARGET.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
