import re

import nbformat
from nbclient import NotebookClient


def test_the_example_notebook_runs(root, tmp_path):
    notebook = nbformat.read(root / "python/example.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert sum("<svg" in html for html in shown) == 4 and sum("<iframe" in html for html in shown) == 1
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_the_code_of_the_readme_and_the_manual_runs(root, pipeline, customers):
    for page in ["README.md", "docs/python.md"]:
        names = {"model": pipeline, "X": customers[0], "y": customers[1]}
        for block in re.findall(r"```python\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.DOTALL):
            exec(block, names)
        assert names["rule"].agreement.held_out > 0.9
