import type { WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import { ChatError } from '../app/chat.ts';
import type { Channel, Person } from '../policy/people.ts';
import { MINUTE, SECOND } from '../text/duration.ts';
import { ChannelNames } from './channel-names.ts';
import { calling, isFinal } from './errors.ts';

/** Where the app is installed. */
export interface Installation {
  /** One workspace, or those that an org-wide app has been added to. */
  teamIds: string[];
  isOrgWide: boolean;
  enterpriseId?: string;
}

/** Who counts as a member on Enterprise Grid. */
export type Members = 'workspace' | 'organisation';

export interface SlackChannel extends Channel {
  isMember?: boolean;
  isArchived?: boolean;
  /** Why nothing is known of it. */
  error?: string;
}

function remembered<T extends object>(ttl: number, fetch: (key: string) => Promise<T>) {
  return new LRUCache<string, T>({ max: 5000, ttl, ignoreFetchAbort: true, fetchMethod: fetch });
}

/** For lookups that podmedic can do without: only trouble that may pass is thrown. */
function orElse<T>(fallback: (error: ChatError) => T) {
  return (error: unknown): T => {
    if (!isFinal(error)) throw error;
    return fallback(error);
  };
}

/** Who people are and what channels are, according to Slack. */
export class Directory {
  private readonly users = remembered(MINUTE, (user) => this.lookUpUser(user));
  private readonly channels = remembered(MINUTE, (id) => this.lookUpChannel(id));
  private readonly groups = remembered(MINUTE, (id) => this.lookUpGroup(id));
  /** What to give as `team_id`, which only an org-wide token needs. */
  private readonly teams: (string | undefined)[];
  readonly channelNames: ChannelNames;

  constructor(
    private readonly client: WebClient,
    private readonly installation: Installation,
    private readonly members: Members,
  ) {
    this.teams = installation.isOrgWide ? installation.teamIds : [undefined];
    this.channelNames = new ChannelNames(client, this.teams);
  }

  async person(id: string, groupIds: string[], fresh = false): Promise<Person> {
    const isIn = async (group: string) => {
      // Slack allows only 20 of these calls a minute, so even a fresh check may be a few seconds old.
      const forceRefresh = fresh && this.groups.getRemainingTTL(group) < MINUTE - 10 * SECOND;
      return (await this.groups.forceFetch(group, { forceRefresh })).includes(id);
    };
    const [user, ...found] = await Promise.all([
      this.users.forceFetch(id, { forceRefresh: fresh }),
      ...groupIds.map(isIn),
    ]);
    return { ...user, groups: groupIds.filter((_, at) => found[at]) };
  }

  async channel(id: string): Promise<SlackChannel> {
    const channel = await this.channels.forceFetch(id);
    return { ...channel, formerName: await this.channelNames.formerName(id, channel.name) };
  }

  channelId(idOrName: string): Promise<string> {
    return this.channelNames.idOf(idOrName);
  }

  private async lookUpGroup(usergroup: string): Promise<string[]> {
    for (const team_id of this.teams) {
      const answer = calling(this.client.usergroups.users.list({ usergroup, team_id }));
      const { users } = await answer.catch(orElse(() => ({ users: undefined })));
      if (users) return users;
    }
    return [];
  }

  private async lookUpUser(id: string): Promise<Omit<Person, 'groups'>> {
    const { user } = await calling(this.client.users.info({ user: id }));
    if (!user) throw new ChatError('refused', 'user_not_found');
    const { teamIds, enterpriseId } = this.installation;
    const { teams = [], enterprise_id } = user.enterprise_user ?? {};
    const isInTeam = !user.is_stranger && [user.team_id, ...teams].some((team) => team && teamIds.includes(team));
    const isColleague = this.members === 'organisation' && !!enterpriseId && enterprise_id === enterpriseId;
    const isOutsider = user.deleted || user.is_bot || !(isInTeam || isColleague);
    const membership = isOutsider ? 'outsider' : user.is_restricted || user.is_ultra_restricted ? 'guest' : 'member';
    const email = user.is_email_confirmed === false ? undefined : user.profile?.email;
    return { id, name: user.name ?? user.real_name ?? id, email, membership };
  }

  private lookUpChannel(id: string): Promise<SlackChannel> {
    return calling(this.client.conversations.info({ channel: id })).then(
      ({ channel = {} }) => ({
        id,
        name: channel.name,
        isShared: !!(channel.is_ext_shared || channel.is_pending_ext_shared),
        isMember: channel.is_member,
        isArchived: channel.is_archived,
      }),
      orElse(({ code }) => ({ id, error: code })),
    );
  }
}
