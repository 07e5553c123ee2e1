"""Cuts a maze into bands for the kernels, and spreads them over threads. No choice made here changes a maze."""
