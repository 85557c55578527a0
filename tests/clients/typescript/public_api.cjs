// Prints what a package exports, one fact to a line: node public_api.cjs src/index.ts
// The types of bodies and answers are the spec's, which tests/releases holds.

const ts = require("../../../clients/node_modules/typescript");

const entry = process.argv[2];
const program = ts.createProgram([entry], {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ES2022,
  types: [],
});
const checker = program.getTypeChecker();

function isOurs({ valueDeclaration: declaration }) {
  const file = declaration?.getSourceFile().fileName;
  return (
    file &&
    !/node_modules|openapi/.test(file) &&
    !ts.isPrivateIdentifier(declaration.name) &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private)
  );
}

const propertiesOf = (type) => checker.getNonNullableType(type).getProperties().filter(isOurs);

function printCalls(name, signatures) {
  for (const { parameters, minArgumentCount } of signatures) {
    for (let count = minArgumentCount; count <= parameters.length; count++)
      console.log(`${name}(${count})`);
    parameters.forEach((parameter, at) => {
      for (const option of propertiesOf(checker.getTypeOfSymbol(parameter)))
        console.log(`${name} ${at}: ${option.name}`);
    });
  }
}

const index = checker.getSymbolAtLocation(program.getSourceFile(entry));
for (const exported of checker.getExportsOfModule(index)) {
  const { name } = exported;
  const isAlias = exported.flags & ts.SymbolFlags.Alias;
  const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
  const value = checker.getTypeOfSymbol(symbol);
  console.log(name);
  printCalls(name, value.getCallSignatures());
  printCalls(`new ${name}`, value.getConstructSignatures());
  if (!(symbol.flags & ts.SymbolFlags.Class)) continue;
  const instance = checker.getDeclaredTypeOfSymbol(symbol);
  for (const base of checker.getBaseTypes(instance))
    console.log(`${name} extends ${base.symbol.name}`);
  for (const member of propertiesOf(instance)) {
    console.log(`${name}.${member.name}`);
    printCalls(`${name}.${member.name}`, checker.getTypeOfSymbol(member).getCallSignatures());
  }
}
