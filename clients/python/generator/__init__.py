"""Writes `theurgy_client/generated/` from openapi.yaml. It is not part of the wheel."""
