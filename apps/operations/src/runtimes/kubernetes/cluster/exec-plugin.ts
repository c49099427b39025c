import { execFile, type ExecFileException } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Credential, CredentialSource } from './context-config.js';
import type { Cluster, Exec } from './kubeconfig-file.js';

// The protocol: https://kubernetes.io/docs/reference/access-authn-authz/authentication/#client-go-credential-plugins

/** Long enough for a person to sign in, if the plugin opens a browser. */
const TIMEOUT_MS = 60_000;
/** Every watch retries each second, and must not start a plugin each time. */
const RETRY_MS = 5000;
const EXTENSION = 'client.authentication.k8s.io/exec';

const Status = z
  .object({
    token: z.string().nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.string().nullish(),
  })
  .refine((status) => status.token || (status.clientCertificateData && status.clientKeyData));
type Status = z.infer<typeof Status>;
const ExecCredential = z.object({ status: Status });

interface Run {
  result: Promise<Credential>;
  credential?: Credential;
  /** When the next request starts another run. */
  staleAt: number;
}

/** A kubeconfig's `exec`. All requests share one run, until its credential expires or is refused. */
export class ExecPlugin implements CredentialSource {
  private last?: Run;

  constructor(
    private readonly exec: Exec,
    private readonly cluster: Cluster,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  get(): Promise<Credential> {
    if (!this.last || this.last.staleAt <= Date.now()) this.last = this.start();
    return this.last.result;
  }

  refused(credential: Credential): void {
    // A late answer to an older credential says nothing of this one.
    if (this.last?.credential === credential) this.last = undefined;
  }

  private start(): Run {
    const run: Run = {
      staleAt: Infinity,
      result: this.execute().then(
        ({ token, clientCertificateData, clientKeyData, expirationTimestamp }) => {
          if (expirationTimestamp) run.staleAt = Date.parse(expirationTimestamp);
          run.credential = {
            token: token ?? undefined,
            certData: base64(clientCertificateData),
            keyData: base64(clientKeyData),
          };
          return run.credential;
        },
        (error: unknown) => {
          run.staleAt = Date.now() + RETRY_MS;
          throw error;
        },
      ),
    };
    return run;
  }

  private async execute(): Promise<Status> {
    const { command, args, env, interactiveMode } = this.exec;
    if (interactiveMode === 'Always') {
      throw this.fault('needs a terminal (interactiveMode: Always), and Belay gives it none.');
    }
    const running = promisify(execFile)(command, args, {
      env: {
        ...process.env,
        ...Object.fromEntries(env.map(({ name, value }) => [name, value])),
        KUBERNETES_EXEC_INFO: await this.execInfo(),
      },
      timeout: this.timeoutMs,
      killSignal: 'SIGKILL',
    });
    running.child.stdin?.end();
    // It may be asking a person to sign in. It may also print a secret, so no log or error has this.
    if (process.stderr.isTTY) running.child.stderr?.pipe(process.stderr);
    const { stdout } = await running.catch((error: ExecFileException) => {
      throw this.fault(this.explain(error));
    });
    try {
      return ExecCredential.parse(JSON.parse(stdout)).status;
    } catch {
      throw this.fault('did not print an ExecCredential with a token or a certificate and key.');
    }
  }

  private async execInfo(): Promise<string> {
    const { apiVersion, provideClusterInfo } = this.exec;
    const cluster = provideClusterInfo ? await clusterInfo(this.cluster) : undefined;
    const spec = { interactive: false, cluster };
    return JSON.stringify({ kind: 'ExecCredential', apiVersion, spec });
  }

  /** Node's own message quotes the arguments and the output, and either may hold a secret. */
  private explain({ code, killed, signal }: ExecFileException): string {
    if (code === 'ENOENT') {
      return `is not installed, or not on Belay's PATH. ${this.exec.installHint ?? ''}`.trim();
    }
    if (typeof code === 'string') return `cannot be run (${code}).`;
    if (killed) return `did not finish in ${this.timeoutMs / 1000} seconds.`;
    return `failed (${signal ?? `exit code ${code}`}). Run kubectl with this context to see why.`;
  }

  private fault(what: string): Error {
    return new Error(`The credential plugin "${this.exec.command}" ${what}`);
  }
}

const base64 = (text?: string | null): string | undefined =>
  text ? Buffer.from(text).toString('base64') : undefined;

async function clusterInfo(cluster: Cluster): Promise<object> {
  const { extensions, 'certificate-authority': caFile, ...info } = cluster;
  return {
    ...info,
    ...(caFile && { 'certificate-authority-data': await readFile(caFile, 'base64') }),
    config: extensions.find(({ name }) => name === EXTENSION)?.extension,
  };
}
