declare module "*.lua" {
  const source: string;
  export default source;
}

interface ImportMeta {
  /** The bundler replaces a call with the files that match, by their paths. */
  glob(pattern: string, options: { eager: true; import: "default" }): Record<string, string>;
}
