"""Estimating a density by putting a bump on every point."""

from core.kernels.density import KernelDensity, kernel_density
from core.kernels.shapes import KERNELS, Kernel

__all__ = ["KERNELS", "Kernel", "KernelDensity", "kernel_density"]
