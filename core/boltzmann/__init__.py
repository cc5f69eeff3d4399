"""Boltzmann machines: sampling and annealing a small one, and training a restricted one."""

from core.boltzmann.contrastive import Epoch, Trained, train_restricted
from core.boltzmann.restricted import Restricted
from core.boltzmann.sampling import Samples, sample
from core.boltzmann.small import Machine, machine
from core.boltzmann.steps import SampleStep, Toss

__all__ = [
    "Epoch",
    "Machine",
    "Restricted",
    "SampleStep",
    "Samples",
    "Toss",
    "Trained",
    "machine",
    "sample",
    "train_restricted",
]
