import { delimiter, dirname } from 'node:path';
import { execa } from 'execa';
import { GO_SETTINGS } from './go-settings.ts';
import { program } from './programs.ts';

export type Kubectl = ReturnType<typeof kubectlFor>;

/** kubectl for one named kubeconfig, so that nothing can fall back to the user's own cluster. */
export function kubectlFor(kubeconfig: string) {
  /** Resolves with standard output, and rejects when kubectl fails. */
  const run = async (args: string[], input?: string) =>
    (
      await execa(await program('kubectl'), ['--kubeconfig', kubeconfig, ...args], {
        input: input ?? '',
        env: GO_SETTINGS,
      })
    ).stdout;

  return {
    run,
    /** Applies YAML text or objects. */
    apply(...manifests: (string | object)[]) {
      const documents = manifests.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
      return run(['apply', '-f', '-'], `---\n${documents.join('\n---\n')}`);
    },
    /** Runs a script in which `kubectl` works in the namespace `$NS`. */
    async shell(script: string, namespace: string) {
      const PATH = dirname(await program('kubectl')) + delimiter + process.env.PATH;
      const prelude = 'set -e; kubectl() { command kubectl --namespace "$NS" "$@"; }\n';
      const env = { PATH, KUBECONFIG: kubeconfig, NS: namespace, ...GO_SETTINGS };
      return execa('bash', ['-c', prelude + script], { env, stdin: 'ignore', timeout: 300_000, reject: false });
    },
  };
}
