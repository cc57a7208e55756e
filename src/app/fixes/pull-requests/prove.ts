import { type Sign, signsOf } from '../../../fix/pull-request/arrival.ts';
import { declaredStep } from '../../../fix/pull-request/changed-object.ts';
import { addsSecret, maskedDiff } from '../../../fix/pull-request/masked-diff.ts';
import type { Basis, Preview, ProofResult } from '../../../fix/pull-request/proof.ts';
import { GitError } from '../../../git/errors.ts';
import { proveEdit } from '../../../gitops/edit/prove-edit.ts';
import type { ChangedObject, EditResult, ProvedEdit } from '../../../gitops/edit/request.ts';
import { usesInRecipe } from '../../../gitops/edit/uses.ts';
import { Obstacle } from '../../../gitops/obstacle.ts';
import type { GitPath, Recipe } from '../../../gitops/recipe.ts';
import type { Sources } from '../../../gitops/sources.ts';
import { ApiError } from '../../../kube/client.ts';
import { shortName } from '../../../objects/ref.ts';
import { shownUrl } from '../../../policy/git-address.ts';
import type { GitConfig } from '../../../policy/git-config.ts';
import { mayUsePath, repositoryAt } from '../../../policy/repositories.ts';
import { redact } from '../../../redact/redact.ts';
import type { Remedy } from '../../../remedy/remedy.ts';
import { digestOf } from '../../../text/digest.ts';
import { truncate } from '../../../text/words.ts';
import type { Needs } from '../../context.ts';
import { Deployers } from './deployers.ts';
import { mayPass } from './hitch.ts';
import { capabilitiesOf, readChanges } from './live.ts';

const LONGEST_REASON = 600;

type Context = Needs<'directReader' | 'journal' | 'cluster' | 'policy' | 'git' | 'log'>;

/** An edit with its files' text, which stays in this process. */
interface Made {
  edit: ProvedEdit;
  digest: string;
  preview: Preview;
  signs: Sign[];
}

export interface Proving {
  result: ProofResult;
  /** Left out where the result may change with nothing else, as when a token is given its rights. */
  basis?: Basis;
  made?: Made;
}

const reasonOf = (why: string) => truncate(redact(why), LONGEST_REASON);

/** Gives `earlier` back if nothing that it follows from has changed. Throws for trouble that may pass. */
export async function prove(context: Context, remedy: Remedy, earlier?: Proving): Promise<Proving> {
  try {
    return await proveOrThrow(context, remedy, earlier);
  } catch (error) {
    if (mayPass(error)) throw error;
    const isOwnFault = !(error instanceof Obstacle || error instanceof GitError || error instanceof ApiError);
    if (isOwnFault) context.log.error({ error }, 'cannot prove an edit');
    const why = isOwnFault ? 'podmedic failed while it looked for the edit; its log says why' : error.message;
    return { result: { is: 'unproved', why: reasonOf(why) } };
  }
}

async function proveOrThrow(context: Context, remedy: Remedy, earlier?: Proving): Promise<Proving> {
  const { policy, cluster } = context;
  const step = declaredStep(remedy);
  const [change, ...further] = step ? await readChanges(context, step) : [];
  if (!step || !change) {
    const why = `${shortName(step?.target ?? remedy.target)} is no longer as the fix was planned for`;
    return { result: { is: 'stale', why: reasonOf(why) } };
  }
  const deployers = new Deployers(context, await capabilitiesOf(context));
  const deployer = await deployers.of(change.before);
  const recipes = await deployers.recipesOf(deployer);
  requireListed(policy.git, recipes);
  const settings = digestOf([policy.git, signsOf(change), recipes.map(settingsOf)]);
  if (earlier?.basis?.settings === settings && (await isUnmoved(context, earlier.basis))) return earlier;

  const allows = ({ url, path }: GitPath) => {
    const repository = repositoryAt(policy.git, url);
    return !!repository && mayUsePath(repository, { cluster, namespace: step.target.namespace ?? '' }, path);
  };
  const others = await deployers.recipesOfOthers(deployer);
  const recipesDeploying = deployers.recipesDeploying.bind(deployers);
  const seen: Seen = { commits: new Map(), isWhole: true };
  const outcome = await context.git(policy.git).withSources((sources) =>
    proveEdit({
      recipes,
      changes: [change, ...further],
      sources: noting(sources, seen),
      allows,
      recipesDeploying,
      others,
    }),
  );
  const basis = seen.isWhole ? { settings, commits: [...seen.commits.values()] } : undefined;
  return { ...resultOf(outcome, remedy, change), basis };
}

function resultOf(outcome: EditResult, remedy: Remedy, change: ChangedObject): Proving {
  if (outcome.outcome === 'none') {
    const { reason, why, byHand } = outcome;
    if (reason === 'undeclared') return { result: { is: 'undeclared' } };
    return { result: { is: 'unproved', why: reasonOf(why), byHand: redact(byHand.join('\n')) } };
  }
  const { repository, branch, files } = outcome;
  if (addsSecret(files, change)) {
    const why = 'The earlier value looks like a secret, and podmedic commits none: revert the change in Git by hand.';
    return { result: { is: 'unproved', why: reasonOf(why), byHand: maskedDiff(files, remedy) } };
  }
  const preview = { repository, branch, files: files.map(({ path }) => path), diff: maskedDiff(files, remedy) };
  const digest = digestOf([repository, branch, files]);
  const made = { edit: outcome, digest, preview, signs: signsOf(change) };
  return { result: { is: 'proved', preview, edit: digest }, made };
}

/** Of an Application's several sources, one that is listed may be all that the edit needs. */
function requireListed(git: GitConfig, recipes: Recipe[]): void {
  const urls = recipes.flatMap(usesInRecipe).map(({ url }) => url);
  if (urls[0] === undefined || urls.some((url) => repositoryAt(git, url))) return;
  throw new Obstacle('refused', `it is deployed from ${shownUrl(urls[0])}, which git.repositories does not list`);
}

/** A deployer's status changes all the time, and what matters of it is in the rest. */
function settingsOf({ deployer, consulted, ...settings }: Recipe) {
  return settings;
}

async function isUnmoved({ git, policy }: Context, { commits }: Basis): Promise<boolean> {
  const present = await Promise.all(commits.map(({ url, revision }) => git(policy.git).commitOf(url, revision)));
  return commits.every(({ commit }, at) => commit === present[at]);
}

interface Seen {
  commits: Map<string, Basis['commits'][number]>;
  /** Every source that was asked for could be fetched. */
  isWhole: boolean;
}

function noting(sources: Sources, seen: Seen): Sources {
  const missed = (error: unknown) => {
    seen.isWhole = false;
    throw error;
  };
  return {
    chart: (ref) => sources.chart(ref).catch(missed),
    async checkout(asked, revision) {
      const checkout = await sources.checkout(asked, revision).catch(missed);
      const { url, commit } = checkout;
      seen.commits.set(`${url} ${revision}`, { url, revision, commit });
      return checkout;
    },
  };
}
