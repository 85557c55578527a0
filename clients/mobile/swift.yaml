generatorName: swift6
library: urlsession
additionalProperties:
  projectName: TheurgyClient
  responseAs: AsyncAwait
