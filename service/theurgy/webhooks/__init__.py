"""All of webhooks but their routes: management, progress, delivery and formats."""
