"""What the explorers draw, in the HTML that needs no kernel."""

import numpy as np
import pytest
from playwright.sync_api import expect

import classroom as cr

from ..examples import FRUIT, RATINGS, curve_of
from .axe import serious_violations
from .hands import drag, expect_counts, expect_rate, grip, slider, swipe, value
from .lab import new_page

MARKERS = {name: curve_of("breast_cancer", name) for name in ["area_error", "worst_concavity"]}
THYROID = curve_of("thyroid", "tsh")
CAP = "False positive cap"
DARK = "--jp-layout-color0:#111;--jp-ui-font-color1:#fff;background:#111"


def show(page, *explorers):
    html = "".join(explorer._repr_mimebundle_()[0]["text/html"] for explorer in explorers)
    page.set_content(f"<!doctype html><body>{html}")
    return page.locator(".cr")


def all_four():
    return [
        cr.roc_explorer(THYROID, fn_cost=5),
        cr.comparison_explorer(MARKERS),
        cr.matrix_explorer(FRUIT),
        cr.prevalence_explorer(),
    ]


def long_curve():
    random = np.random.default_rng(0)
    y_true = random.random(50_000) < 0.3
    return cr.roc_curve(y_true, random.normal(y_true))


@pytest.mark.parametrize("curve", [THYROID, RATINGS, long_curve()], ids=["skewed", "tied", "long"])
def test_the_cutoff_shown_gives_the_counts_shown(page, curve):
    explorer = show(page, cr.roc_explorer(curve))
    seen = set()
    for pixels in 90, -200, 110:
        drag(explorer, "Cutoff", pixels)
        seen.add(outcomes := curve.at(value(explorer, "Cutoff")))
        expect_counts(explorer, outcomes)
        expect_rate(explorer, "Sensitivity", cr.sensitivity(outcomes))
        expect_rate(explorer, "FP rate", cr.false_positive_rate(outcomes))
    assert len(seen) > 1
    explorer.get_by_role("button", name="largest lift").click()
    expect_counts(explorer, curve.at(cr.cutoff_for_max_lift(curve)))


def test_each_dot_takes_its_outcomes_colour(page):
    curve = curve_of("dogs", "pug_score")
    explorer = show(page, cr.roc_explorer(curve))
    drag(explorer, "Cutoff", 70)
    for name, count in vars(curve.at(value(explorer, "Cutoff"))).items():
        expect(explorer.locator(f"circle.cr-{name}")).to_have_count(count)


def test_costs_move_the_cheapest_cutoff(page):
    explorer = show(page, cr.roc_explorer(THYROID, fn_cost=1))
    for miss in 1, 2.5, 40:
        explorer.get_by_label("A miss costs").fill(str(miss))
        explorer.get_by_role("button", name="lowest cost").press("Enter")
        outcomes = THYROID.at(cr.cutoff_for_min_cost(THYROID, miss, 1))
        expect_counts(explorer, outcomes)
        total = miss * outcomes.fn + outcomes.fp
        expect(explorer.locator("[data-cost=total]")).to_have_text(f"{total:g}")
        ends = explorer.locator(".cr-equal-cost").get_attribute("points").replace(",", " ")
        x0, y0, x1, y1 = map(float, ends.split())
        slope = THYROID.negatives / (miss * THYROID.positives)
        assert (y0 - y1) / (x1 - x0) == pytest.approx(slope)


def test_the_leader_changes_where_the_curves_cross(page):
    explorer = show(page, cr.comparison_explorer(MARKERS, max_fpr=0.01))
    leader = explorer.locator("[data-leader]")
    expect(leader).to_have_attribute("data-leader", "area_error")
    drag(explorer, CAP, 90)
    expect(leader).to_have_attribute("data-leader", "worst_concavity")
    cap = value(explorer, CAP)
    for row, curve in zip(explorer.locator("tbody tr").all(), MARKERS.values(), strict=True):
        cutoff = cr.cutoff_for_max_fpr(curve, cap)
        found = cr.sensitivity(curve.at(cutoff))
        shown = [float(text.split()[0]) for text in row.locator("td").all_inner_texts()]
        assert shown == pytest.approx([cr.auc(curve), found, cutoff, found - cap], abs=5e-4)


def test_a_metric_lights_its_cells_and_a_bad_count_changes_nothing(page):
    explorer = show(page, cr.matrix_explorer(FRUIT, positive="Pear"))
    for point in "hover", "focus":
        getattr(explorer.locator("[data-metric=PPV]"), point)()
        assert explorer.locator("[data-role=part] small").all_inner_texts() == ["TP"]
        assert explorer.locator("[data-role=whole] small").all_inner_texts() == ["FP", "FP"]
        page.mouse.move(0, 0)
    explorer.get_by_label("Actual Orange, predicted Pear").fill("-4")
    expect(explorer).to_contain_text("A count is a whole number")
    expect_rate(explorer, "PPV", cr.ppv(FRUIT.outcomes("Pear")))


def test_a_phone_fits_and_works_by_touch(browser):
    page = new_page(browser, width=400, height=800, has_touch=True)
    roc, rivals, matrix, people = show(page, *all_four()).all()
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    assert matrix.locator(".cr-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    for explorer, name in (roc, "Cutoff"), (roc, "ROC point"), (rivals, CAP):
        before = value(explorer, name)
        swipe(page, *grip(explorer, name), 80)
        assert value(explorer, name) > before
    matrix.locator("[data-metric=Accuracy]").tap()
    expect(matrix.locator("[data-role=part]")).to_have_count(3)
    slider(people, "Prevalence").tap()
    assert value(people, "Prevalence") == pytest.approx(0.5, abs=0.02)
    page.context.close()


def test_axe_finds_nothing_serious_and_tab_reaches_every_control(page):
    show(page, *all_four())
    assert serious_violations(page, ".cr") == []
    page.evaluate("style => document.body.style = style", DARK)
    assert serious_violations(page, ".cr") == []
    controls = page.locator("[role=slider], button, input, select, .cr-scroll[tabindex]").all()
    for control in controls:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()


@pytest.mark.parametrize("name", ["</script><b>", "$5 & up"])
def test_names_stay_text(page, name):
    curve = cr.roc_curve([name, "other"], [3, 2], positive=name)
    explorers = show(
        page,
        cr.roc_explorer(curve),
        cr.comparison_explorer({name: curve}),
        cr.matrix_explorer(cr.ConfusionMatrix([[1, 2], [3, 4]], [name, "other"])),
    )
    expect(explorers.locator("table")).to_contain_text([name] * 3)
