"""Dice sources, the fairness proof and exact odds."""
