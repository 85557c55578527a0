// Prints what a built package exports, one fact to a line: node public_api.cjs dist/index.d.ts
// A later release may add lines, but must keep every one.

const ts = require("../../../clients/node_modules/typescript");

const entry = process.argv[2];
const program = ts.createProgram([entry], { module: ts.ModuleKind.Node16, types: [] });
const checker = program.getTypeChecker();
const text = (node) => node?.getText().replace(/\s+/g, " ") ?? "";

function printMember(owner, member) {
  if (member.name && ts.isPrivateIdentifier(member.name)) return;
  const name = `${owner}.${text(member.name) || "constructor"}`;
  if (!member.parameters)
    return console.log(`${name}${text(member.questionToken)}: ${text(member.type)}`);
  const required = member.parameters.filter((each) => !each.questionToken).length;
  console.log(`${name} requires ${required}, returns ${text(member.type) || owner}`);
  member.parameters.forEach((each, at) => console.log(`${name} ${at}: ${text(each.type)}`));
}

const index = checker.getSymbolAtLocation(program.getSourceFile(entry));
for (const exported of checker.getExportsOfModule(index)) {
  const isAlias = exported.flags & ts.SymbolFlags.Alias;
  const [declaration] = (isAlias ? checker.getAliasedSymbol(exported) : exported).declarations;
  if (ts.isTypeAliasDeclaration(declaration)) {
    console.log(
      `type ${exported.name}<${(declaration.typeParameters ?? []).map(text).join(", ")}>`,
    );
    continue;
  }
  const kind = ts.isClassDeclaration(declaration) ? "class" : "interface";
  console.log([kind, exported.name, ...(declaration.heritageClauses ?? []).map(text)].join(" "));
  for (const member of declaration.members ?? []) printMember(exported.name, member);
}
