"""What harms a Hero or an NPC: Wounds, falls, fire, poison, knockouts and death."""
