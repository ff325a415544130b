/** Made by scripts/board-plugin.mjs. */
declare module "*/page?built" {
  const page: { html: string; script: string; styles: string; icon: string; oldBrowser: string };
  export default page;
}
