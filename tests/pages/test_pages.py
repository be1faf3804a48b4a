import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

JOB = """
[[table]]
name = "triples"
kind = "family"
position = "{4, a, b}"
for = ["a = 5..39 step 2", "b = a+2..3a step 4"]

[[table]]
name = "long"
kind = "family"
position = "{3, n}"
for = ["n = 2..100002"]
moves = "none"
"""
CAPTION = "</title></script><script>document.title='x'</script><b>a</b> & <!--"


@pytest.fixture(scope="module")
def sylver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "job.toml").write_text(JOB)

    def run(*words):
        return subprocess.run(["sylver", *words], cwd=folder, capture_output=True, text=True)
    assert run("run", "job.toml", "--output", "job.h5").returncode == 0
    return run


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    # It resolves no name, so a page that needed anything else would fail.
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        yield driver


@pytest.fixture
def show(browser, sylver, tmp_path, request):
    def open_page(*words, width=1000):
        done = sylver(*words, "--format", "html")
        assert done.returncode == 0, done.stderr
        (tmp_path / "page.html").write_text(done.stdout)
        screen = {"width": width, "height": 760, "deviceScaleFactor": 1, "mobile": width < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get((tmp_path / "page.html").as_uri())
        return browser
    yield open_page
    if "SYLVER_SCREENSHOTS" in os.environ:
        browser.save_screenshot(f"{os.environ['SYLVER_SCREENSHOTS']}/{request.node.name}.png")
    assert browser.get_log("browser") == []


def cells(page, column):
    rows = "[...document.querySelectorAll('#table > tbody > tr')]"
    return page.execute_script(f"return {rows}.map(tr => tr.cells[{column}].textContent)")


def control(page, label):
    return page.find_element(By.XPATH, f"//*[@aria-label='{label}'] | //button[text()='{label}']")


def press(page, *keys):
    webdriver.ActionChains(page).send_keys(*keys).perform()


def test_a_table_is_sorted_and_filtered(show):
    page = show("export", "job.h5", "--table", "triples")
    assert "Made by sylver" in page.find_element(By.TAG_NAME, "footer").text
    control(page, "Filter by outcome").send_keys("P")
    control(page, "position").click()
    assert cells(page, 2)[:3] == ["{4,5,11}", "{4,7,13}", "{4,9,19}"]
    control(page, "position").click()
    control(page, "Filter by a").send_keys("< 16")
    assert cells(page, 2) == ["{4,15,33}", "{4,9,19}", "{4,7,13}", "{4,5,11}"]
    control(page, "Filter all columns").send_keys("9")
    assert cells(page, 2) == ["{4,9,19}"]


def test_the_keyboard_opens_the_residue_grid_of_a_row(show):
    page = show("export", "job.h5", "--table", "triples", "--columns", "a,b", "--sort", "a,-b")
    control(page, "Filter by b").click()
    press(page, Keys.TAB, Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ENTER)
    grid = page.find_element(By.CLASS_NAME, "residues")
    assert grid.text.splitlines()[1:] == ["· 1 2 3", "· · 6 7", "· · · 11"]
    assert [cell.text for cell in grid.find_elements(By.CLASS_NAME, "wins")] == ["11"]


def test_a_table_fits_a_phone(show):
    page = show("export", "job.h5", "--table", "triples", "--caption", "The positions {4,a,b}", width=360)
    page.find_elements(By.CSS_SELECTOR, "#table > tbody > tr")[2].click()
    assert page.find_element(By.CLASS_NAME, "residues").is_displayed()
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360


def test_a_hundred_thousand_rows_are_paged_and_more_are_refused(show, sylver):
    refused = sylver("export", "job.h5", "--table", "long", "--format", "html")
    assert (refused.returncode, refused.stdout) == (2, "") and "--where" in refused.stderr
    page = show("export", "job.h5", "--table", "long", "--where", "n > 2")
    control(page, "Last").click()
    assert page.find_element(By.ID, "status").text == "Rows 99,901 to 100,000 of 100,000"
    control(page, "n").click()
    control(page, "n").click()
    assert cells(page, 0)[:2] == ["100002", "100001"] and len(cells(page, 0)) == 100


@pytest.mark.parametrize("layout", ["rows", "list", "grid"])
def test_captions_and_names_stay_text(show, layout):
    page = show("export", "job.h5", "--table", "triples", "--caption", CAPTION, "--layout", layout,
                "--columns", "a,b,a<b", "--where", "a<b")
    assert page.title == page.find_element(By.TAG_NAME, "h1").text == CAPTION
    assert page.find_elements(By.TAG_NAME, "b") == []
    assert "where a<b" in page.find_element(By.TAG_NAME, "footer").text


def test_a_move_of_a_strategy_opens(show):
    page = show("strategy", "{8,10,22}", width=360)
    move = page.find_element(By.XPATH, "//details[summary[starts-with(., '12 ')]]")
    assert move.text == "12 is answered by 14, reaching {8,10,12,14}"
    move.find_element(By.TAG_NAME, "summary").send_keys(Keys.ENTER)
    assert "4 is answered by 6" in move.text and "is answered by n+2" in move.text
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
