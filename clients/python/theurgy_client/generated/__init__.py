"""Generated from openapi.yaml by `make openapi`. Do not edit."""
