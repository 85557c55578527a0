"""Divinity Dice, and all that Gods spend them on."""
