"""What Heroes do and become: rolls, contests, Advantages, Flaws and Apotheosis."""
