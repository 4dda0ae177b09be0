"""references.py PAGE...: prints "ok" or "dead" for each link and source path in Markdown pages.

Run it at the root of the tree. In a source path, a word in capitals stands for any name.
"""

import glob
import re
import sys
from pathlib import Path

LINK = re.compile(r'(?:\]\(|src=")([^)":]+)[)"]')
FOLDERS = "core|recorder|replay|sim|cli|tests|examples|mk|scripts|packaging|python"
SOURCE_PATH = re.compile(rf"(?<![\w./-])(?:{FOLDERS})/(?:[\w./*-]*[\w/*])?")


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_works(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


for page in map(Path, sys.argv[1:]):
    text = page.read_text("utf-8")
    for link in LINK.findall(text):
        print("ok" if link_works(page, link) else "dead", page, link)
    for path in SOURCE_PATH.findall(text):
        print("ok" if glob.glob(re.sub(r"[A-Z]{2,}", "*", path)) else "dead", page, path)
