"""The example systems from which the editor can start."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable


def empty_system(kind: str = "mamdani") -> FuzzySystem:
    """A system with no variables or rules yet."""
    return FuzzySystem(kind=kind, name=tr("system"))


def tipper() -> FuzzySystem:
    """The tip in a restaurant, from the service and the food."""
    service = {
        tr("poor"): ("gaussian", 1.5, 0),
        tr("good"): ("gaussian", 1.5, 5),
        tr("excellent"): ("gaussian", 1.5, 10),
    }
    food = {tr("rancid"): ("trapezoid", 0, 0, 1, 3), tr("delicious"): ("trapezoid", 7, 9, 10, 10)}
    tip = {
        tr("cheap"): ("triangle", 0, 5, 10),
        tr("average"): ("triangle", 10, 15, 20),
        tr("generous"): ("triangle", 20, 25, 30),
    }
    inputs = [Variable(tr("service"), (0, 10), service), Variable(tr("food"), (0, 10), food)]
    output = Variable(tr("tip"), (0, 30), tip)
    x1, x2, y = (variable.name for variable in (*inputs, output))
    poor, good, excellent = service
    rancid, delicious = food
    cheap, average, generous = tip
    rules = f"""
        if {x1} is {poor} or {x2} is {rancid} then {y} is {cheap}
        if {x1} is {good} then {y} is {average}
        if {x1} is {excellent} or {x2} is {delicious} then {y} is {generous}
    """
    return FuzzySystem(inputs, output, rules, name=tr("tipper"))


def pd_controller() -> FuzzySystem:
    """The control u, from the error e and its change de, with the usual 7 × 7 table."""
    names = ["NB", "NM", "NS", "ZO", "PS", "PM", "PB"]
    e, de, u = (Variable(name, (-3, 3), names) for name in ("e", "de", "u"))
    levels = np.arange(-3, 4)
    table = np.add.outer(levels, levels).clip(-3, 3) + 4  # term numbers from 1
    return FuzzySystem([e, de], u, name=tr("PD controller")).with_rule_table(table)


def sugeno_fan() -> FuzzySystem:
    """The speed of a fan, with constant and linear consequents."""
    temperature = Variable(
        tr("temperature"), (10, 40), [tr("cool"), tr("warm"), tr("hot")], shape="gaussian"
    )
    humidity = Variable(tr("humidity"), (0, 100), [tr("dry"), tr("humid")])
    speed = {tr("off"): 0, tr("slow"): 30, tr("rising"): ("linear", 2, 0.2, -10), tr("full"): 100}
    fan = FuzzySystem(
        [temperature, humidity], Variable(tr("speed"), (0, 100), speed), name=tr("fan")
    )
    off, slow, rising, full = speed
    return fan.with_rule_table([[off, off], [slow, rising], [rising, full]])


TEMPLATES = {tr("Tipper"): tipper, tr("PD controller"): pd_controller, tr("Sugeno fan"): sugeno_fan}
