"""The test vectors of docs/verifiable-deal.md."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/verifiable-deal.md").read_text(encoding="utf-8")
VECTORS = PAGE.partition("## Test vectors")[2]
EXAMPLE = re.search(r"```json\n(.*?)```", VECTORS, re.DOTALL)[1]


def vector(label):
    return re.search(rf"^\| {re.escape(label)} \| `(.*)` \|$", VECTORS, re.MULTILINE)[1]
