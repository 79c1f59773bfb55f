"""What ranking, an offline answer and a summary cost on 100 pages, beside parsing their JSON.

python -m tests.benchmarks.answers
"""

import json
import re
from statistics import median

from docmile.document import read_document
from docmile.models.local import open_ranker
from docmile.search.answers import answer
from docmile.search.passages import rank
from docmile.search.summary import summarise
from docmile.settings import load_settings
from tests.benchmarks.clocks import cpu_seconds
from tests.support.corpus import required_data

CHARACTERS = 300_000


def hundred_pages(like="long-project-ideas-3-tabs"):
    """Catalan articles in the JSON of a recorded document's paragraphs, and questions on them."""
    recorded = json.loads((required_data() / "corpus" / f"{like}.json").read_bytes())
    lines = (required_data() / "eval" / "qa_ca.jsonl").read_text("utf-8").splitlines()
    articles = [json.loads(line) for line in lines]
    text = " ".join(paragraph for article in articles for paragraph in article["paragraphs"])
    words = iter(text.split() * 10)
    body = read_document(recorded).tabs[0].raw["body"]
    blocks = json.dumps([block for block in body["content"] if "paragraph" in block])
    body["content"], size = [], 0
    while size < CHARACTERS:
        for block in json.loads(blocks):
            for run in (e["textRun"] for e in block["paragraph"]["elements"] if "textRun" in e):
                run["content"] = re.sub(r"\S+", lambda _: next(words), run["content"])
                size += len(run["content"])
            body["content"].append(block)
            if size >= CHARACTERS:
                break
    del recorded.get("tabs", [])[1:]
    return json.dumps(recorded), [article["questions"][0]["q"] for article in articles]


def main():
    source, questions = hundred_pages()
    raw = json.loads(source)
    answer(read_document(raw), questions[0], "ca")
    loads = 1000 * median(cpu_seconds(json.loads, source) for _ in questions)
    print(f"json.loads of {len(source) / 1e6:.1f} MB: {loads:.0f} ms")
    tasks = {
        "read and rank": (lambda q: rank(read_document(raw), q, "ca"), questions, "under 100 ms"),
        "read and answer": (lambda q: answer(read_document(raw), q, "ca"), questions, "3 times"),
        "read and summarise": (lambda _: summarise(read_document(raw)), questions[:3], "none"),
    }
    if ranker := open_ranker(load_settings()):
        ranker.score("Ready?", ["It is loaded."])
        tasks["read and rank with the local ranker"] = (
            lambda q: rank(read_document(raw), q, "ca", ranker),
            questions[:7],
            "under 2,000 ms",
        )
    for name, (work, asked, target) in tasks.items():
        cost = 1000 * median(cpu_seconds(work, question) for question in asked)
        print(f"{name}: {cost:.0f} ms, {cost / loads:.1f} times json.loads (target: {target})")


if __name__ == "__main__":
    main()
