generatorName: dart
templateDir: clients/mobile/dart-templates
additionalProperties:
  pubName: theurgy_client
  pubLibrary: theurgy_client.api
  pubDescription: A client for Theurgy, generated from its OpenAPI document.
  pubPublishTo: none
