import { execFileSync } from 'node:child_process';

/** A key and its certificate for 127.0.0.1 and localhost, in one PEM text. Needs `openssl`. */
export function selfSigned(name: string) {
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1,DNS:localhost -keyout -`;
  return execFileSync('openssl', request.split(' '), { encoding: 'utf8', stdio: 'pipe' });
}
