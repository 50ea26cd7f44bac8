import re
from pathlib import Path

import nbclient
import nbformat


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read("python/example.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/svg+xml" in output.get("data", ()) for output in outputs) >= 3
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/python.md").read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
