import pytest

from samples import customers
from support import QUICK


@pytest.fixture(scope="session")
def shop(built):
    """A small project after its first build, with its data inside it."""

    def build(project):
        customers().to_csv(project.folder / "export.csv", index=False)
        project.init("shop", "--customers", project.folder / "export.csv")
        project.configure("shop", QUICK)
        project.edit(
            "shop_features.sql", "    *,", "    *,\n    spend / (1 + calls) as spend_per_call,"
        )
        project.dbt()

    return built("shop", build)


@pytest.fixture
def moved(shop, tmp_path):
    """That project, moved to a folder of the test's own."""
    return shop.copy(tmp_path / "it's moved")
