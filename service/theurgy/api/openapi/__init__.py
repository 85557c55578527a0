"""`openapi.yaml`, in the part of OpenAPI 3.0.3 that Kotlin, Swift and Dart generators get right."""
