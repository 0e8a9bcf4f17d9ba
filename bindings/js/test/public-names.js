// Lists what a program can rely on in a package's types, one fact a line. Types are spelt out to
// their leaves, so adding an option or a field, or rearranging the declarations, loses no line.
import ts from "typescript";

/** @param {string} index The path of an `index.d.ts`. */
export function publicNames(index) {
  const program = ts.createProgram([index], { strict: true, types: [], lib: ["lib.es2022.d.ts"] });
  const checker = program.getTypeChecker();
  const facts = new Set();

  const isOurs = (symbol) =>
    symbol.declarations?.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));

  function listType(path, type) {
    if (type.isUnion()) {
      for (const choice of type.types) listType(path, choice);
    } else if (type.symbol?.flags & ts.SymbolFlags.Class || !isStructure(type)) {
      facts.add(`${path}: ${checker.typeToString(type)}`);
    } else if (checker.isTupleType(type) || (type.symbol && !isOurs(type.symbol))) {
      const container = type.symbol?.name ?? "tuple";
      const items = type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : [];
      facts.add(`${path}: ${container} of ${items.length}`);
      items.forEach((item, place) => listType(`${path}<${container} ${place}>`, item));
    } else {
      listMembers(path, type);
    }
  }

  function listMembers(path, type) {
    for (const member of checker.getPropertiesOfType(type).filter(isOurs)) {
      if (member.name.startsWith("#")) continue;
      listType(`${path}.${member.name}`, checker.getTypeOfSymbol(member));
      if (member.flags & ts.SymbolFlags.SetAccessor) facts.add(`${path}.${member.name} can be set`);
    }
    for (const signature of type.getCallSignatures()) listCall(path, signature);
    for (const signature of type.getConstructSignatures()) listCall(`new ${path}`, signature);
  }

  function listCall(path, signature) {
    const { parameters } = signature;
    const required = parameters.filter((each) => !checker.isOptionalParameter(each.valueDeclaration));
    for (let count = required.length; count <= parameters.length; count++) {
      facts.add(`${path} takes ${count} arguments`);
    }
    parameters.forEach((each, place) => listType(`${path}(${place})`, checker.getTypeOfSymbol(each)));
    listType(`${path}()`, signature.getReturnType());
  }

  const module = checker.getSymbolAtLocation(program.getSourceFile(index));
  for (const exported of checker.getExportsOfModule(module)) {
    const { name } = exported;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Class) {
      listMembers(name, checker.getTypeOfSymbol(symbol));
      listMembers(`${name}.prototype`, checker.getDeclaredTypeOfSymbol(symbol));
    } else if (symbol.flags & ts.SymbolFlags.Type) {
      listType(`type ${name}`, checker.getDeclaredTypeOfSymbol(symbol));
    } else {
      listType(name, checker.getTypeOfSymbol(symbol));
    }
  }
  return facts;
}

const isStructure = (type) => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
