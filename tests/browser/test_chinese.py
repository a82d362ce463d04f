"""`fuzzylab start --language zh` opens the Chinese edition, with Chinese menus."""

import nbformat
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, serve


def test_start_opens_the_chinese_first_lesson_with_chinese_menus(lab, tmp_path):
    first = tmp_path / "course" / "zh" / "00_start.ipynb"
    first.parent.mkdir(parents=True)
    own = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# 我的笔记")])
    nbformat.write(own, first)
    with serve(tmp_path, arguments=["--language", "zh"]) as (url, token):
        page = lab.context.new_page()
        page.goto(f"{url}?token={token}")
        patience = {"timeout": PATIENCE * 1000}
        expect(page.locator(".jp-Notebook h1")).to_contain_text("我的笔记", **patience)
        assert "/tree/zh/00_start.ipynb" in page.url
        menus = page.locator("#jp-MainMenu .lm-MenuBar-itemLabel")
        expect(menus).to_contain_text(["文件", "编辑", "运行"], **patience)
        sides = page.locator(".jp-SideBar")
        expect(sides.last).not_to_contain_text("Create Assignment")
        assert not page.locator('[title*="nbgrader"]').count()
        page.close()
