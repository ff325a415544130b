/**
 * Bundles a TypeScript program, once a process, and gives the path of a file that Node can run. A relative `entry`
 * starts at the repository's root.
 */
export function bundle(entry: string | URL): Promise<string>;
