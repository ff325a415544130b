import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

export interface Certificate {
  /** Self-signed, so this file is also the authority that clients must trust. */
  cert: string;
  key: string;
}

/** Makes a certificate for 127.0.0.1 and localhost in `dir`. */
export async function makeCertificate(dir: string): Promise<Certificate> {
  const files = { cert: join(dir, "cert.pem"), key: join(dir, "key.pem") };
  await promisify(execFile)("openssl", [
    ...["req", "-x509", "-nodes", "-days", "2", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"],
    ...["-subj", "/CN=bayline-test", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"],
    ...["-keyout", files.key, "-out", files.cert],
  ]);
  return files;
}
