// Public types follow from schemas, whose fields are explained with `.describe()` for OpenAPI. This puts the same words in the
// published declarations as doc comments, which is what an editor shows.
import { readFileSync } from "node:fs";

function childrenOf(node) {
  return Object.values(node).filter((child) => typeof child === "object" && child !== null);
}

/** A file's top-level constants, by name. */
function constantsOf(program) {
  const declarators = program.body.flatMap((node) => (node.declaration ?? node).declarations ?? []);
  return new Map(declarators.map((declarator) => [declarator.id.name, declarator]));
}

/** The `name: schema` properties that an expression is built from, through other constants of its file too. */
function fieldsOf(node, constants) {
  if (node.type === "Property") return [node];
  if (node.type === "Identifier" && constants.get(node.name)?.init) {
    const others = new Map([...constants].filter(([name]) => name !== node.name));
    return fieldsOf(constants.get(node.name).init, others);
  }
  return childrenOf(node).flatMap((child) => fieldsOf(child, constants));
}

function descriptionOf({ value }) {
  return value.callee?.property?.name === "describe" ? value.arguments[0].value : undefined;
}

/** The comments for a schema's declared type, in the order of their places. */
function commentsFor(type, fields, constants) {
  if (type.type !== "TSPropertySignature")
    return childrenOf(type).flatMap((child) => commentsFor(child, fields, constants));
  const named = fields.filter(({ key }) => key.name === type.key.name);
  const text = named.map(descriptionOf).findLast(Boolean);
  const innerFields = named.flatMap(({ value }) => fieldsOf(value, constants));
  return [...(text ? [{ start: type.start, text }] : []), ...commentsFor(type.typeAnnotation, innerFields, constants)];
}

export const docComments = {
  name: "doc-comments",
  transform: {
    order: "pre",
    filter: { id: { include: /\.d\.ts$/, exclude: /node_modules/ } },
    handler(declarations, id) {
      const source = constantsOf(this.parse(readFileSync(id.replace(/\.d\.ts$/, ".ts"), "utf8"), { lang: "ts" }));
      const comments = [...constantsOf(this.parse(declarations, { lang: "dts" })).values()].flatMap((declared) =>
        commentsFor(declared, fieldsOf(declared.id, source), source),
      );
      // The bundler would move a comment of one line up to the field before.
      return comments.reduceRight(
        (text, comment) => `${text.slice(0, comment.start)}/**\n * ${comment.text}\n */\n${text.slice(comment.start)}`,
        declarations,
      );
    },
  },
};
