"""The commands and code that the docs show."""

import os
import re
import subprocess
import sys

from ruamel.yaml import YAML

import plans
import samples
from churnmart.init.macros import macros
from support import BIN, ROOT, Project, doc_blocks


def run(folder, *command):
    path = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        command, cwd=folder, env=os.environ | path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr
    return result.stdout


def test_the_manual_from_files_to_live_scores(tmp_path):
    samples.customers().to_csv(tmp_path / "customers.csv", index=False)
    samples.events().to_csv(tmp_path / "events.csv", index=False)
    plans.table(200).to_csv(tmp_path / "subscriptions.csv", index=False)
    project = Project(tmp_path / "shop")
    # The daily script runs the manual's last line.
    run(tmp_path, "bash", "-ec", doc_blocks("your-data.md", "sh")[0].removesuffix("dbt build\n"))
    (project.folder / "daily.sh").write_text(*doc_blocks("schedule.md", "sh"))
    run(tmp_path, "env", f"CHURNMART_ENV={BIN.parent}", "sh", "shop/daily.sh")
    assert project.query("from studies").champion.count() == 3
    assert (project.folder / "call_list.csv").exists()

    assert project.query(*doc_blocks("tables.md", "sql")).comment.notna().all()
    scores = run(
        project.folder,
        "bash",
        "-ec",
        "".join(doc_blocks("sharing.md", "sh") + doc_blocks("live-scoring.md", "sh")),
    )
    assert len(re.findall(r"^c\d+,0\.\d+", scores, flags=re.MULTILINE)) == 600
    assert (project.folder / "report.html").exists()
    assert "'feature': 'plan'" in run(
        project.folder, sys.executable, "-c", *doc_blocks("live-scoring.md", "python")
    )


def test_the_readme_with_the_settings_that_the_manual_shows(tmp_path):
    (clone := tmp_path / "clone").mkdir()
    samples.customers().to_csv(clone / "customers.csv", index=False)
    _, init, *rest = doc_blocks("../README.md", "sh")[0].splitlines()
    run(clone, "bash", "-ec", init.replace("subscriptions", "customers"))
    project, yaml = Project(tmp_path / "shop"), YAML(typ="safe")
    shown = yaml.load(doc_blocks("settings.md", "yaml")[0])["vars"]["churn_studies"]["shop"]
    shown["candidates"] |= yaml.load(doc_blocks("editing.md", "yaml")[0])["candidates"]
    project.configure(
        "shop", shown | {"customers_file": "../clone/customers.csv", "max_training_rows": 400}
    )
    run(clone, "bash", "-ec", "\n".join(rest))
    models = set(project.query("from leaderboard").model)
    assert {"extra_trees", "random_forest(min_samples_leaf=10)", "blend"} <= models
    assert project.value("select count(expected_gain) from call_list") > 0
    assert (project.folder / "report.html").exists()

    # DuckDB plans a project of one study in another way, and has lost a limit there.
    assert project.value("select count(distinct customer_id) from predictions") == 400
    run(project.folder, "churnmart", "export", "--limit", "7")
    assert project.value(f"select count(*) from '{project.folder}/call_list.csv'") == 7
    run(project.folder, "churnmart", "campaign", "spring", "--contacts", "80")
    assert project.value(f"select count(*) from '{project.folder}/campaign_spring.csv'") == 80


def test_the_tutorial_prints_what_it_shows(tmp_path):
    commands = "".join(doc_blocks("tutorial.md", "sh"))
    printed = run(tmp_path, "bash", "-ec", commands)
    lines = {shape(line) for line in printed.splitlines()}
    of_the_data, of_a_model = (blocks := doc_blocks("tutorial.md", "text"))[:4], blocks[4:]
    assert all(line in printed for block in of_the_data for line in block.splitlines())
    assert all(shape(line) in lines for block in of_a_model for line in block.splitlines())
    assert "campaign spring, offer: lowered churn." in printed
    results = Project(tmp_path / "acme").query("from campaign_results").iloc[0]
    assert 0 < results.effect_low < 0.5 * results.control_churn_rate < results.effect_high


def shape(line):
    """Another version of a library may move a model's figures a little."""
    return re.sub(r"[\d,.]*\d|[\s─]", "", line)


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
                anchors = {
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
                }
                assert anchor in anchors, f"{page.name}: {file}#{anchor}"


def test_every_setting_is_explained():
    names = [
        *macros().study_setting_rules(),
        *macros().source_setting_rules(),
        *macros().candidate_setting_rules(),
    ]
    page = (ROOT / "docs/settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in page] == []
