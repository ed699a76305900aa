"""Exercises and predictions by name. Each module here has the two lists of one chapter."""

import importlib
import pkgutil

from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.prediction import Prediction

_CHAPTERS = [
    importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
]

EXERCISES: dict[str, Exercise] = {e.name: e for chapter in _CHAPTERS for e in chapter.EXERCISES}
PREDICTIONS: dict[str, Prediction] = {
    p.name: p for chapter in _CHAPTERS for p in chapter.PREDICTIONS
}
