generatorName: kotlin
library: jvm-okhttp4
additionalProperties:
  groupId: theurgy
  artifactId: theurgy-client
  packageName: theurgy.client
  serializationLibrary: kotlinx_serialization
  enumPropertyNaming: UPPERCASE
