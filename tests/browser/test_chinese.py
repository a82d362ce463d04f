"""`fuzzylab start --language zh` opens the Chinese edition, with Chinese menus."""

import nbformat
from playwright.sync_api import expect

from tests.browser.lab import CONNECT, OPEN, PATIENCE, Notebook, notebook_of, serve

SHOW_LANGUAGE = "from fuzzylab._validation import get_language\nprint(get_language())"


def test_start_opens_the_chinese_edition_and_an_english_lesson_stays_english(lab, tmp_path):
    first = tmp_path / "course" / "zh" / "00_start.ipynb"
    first.parent.mkdir(parents=True)
    nbformat.write(notebook_of([nbformat.v4.new_markdown_cell("# 我的笔记")]), first)
    languages = {"09_anfis.ipynb": "en", "mine.ipynb": "zh"}
    for name in languages:
        nbformat.write(notebook_of([SHOW_LANGUAGE]), tmp_path / "course" / name)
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

        for name, language in languages.items():
            page.evaluate(OPEN, name)
            page.wait_for_function(CONNECT, arg=name, polling=100)
            Notebook(page).run_all()
            expect(page.locator(".jp-OutputArea-output:visible")).to_have_text(language)
        page.close()
