import type { Link } from "./Link.js";
import type * as T from "./Types.js";

type Query = Record<string, string | number | boolean>;

/** The routes of docs/editor-api.md. */
export class Api {
  constructor(private readonly link: Link) {}

  status = () => this.get<T.Status>("status");
  pause = (paused: boolean) => this.link.request("POST", "pause", { paused });
  step = (ticks: number) => this.link.request("POST", "step", { ticks });

  actors = (query: Partial<T.Filter> & { offset?: number; limit: number }) => this.get<T.ActorPage>("actors", query);
  map = (query: Partial<T.Filter & T.Rectangle> & { limit: number }) => this.get<T.WorldMap>("map", query);
  actor = (id: string) => this.get<T.ActorDetails>(`actors/${id}`);
  editActor = (id: string, edit: T.Members) => this.link.request<T.ActorDetails>("PATCH", `actors/${id}`, edit);
  spawn = (actor: T.Members) => this.link.request<T.ActorDetails>("POST", "actors", actor);
  destroy = (id: string) => this.link.request("DELETE", `actors/${id}`);
  call = (id: string, call: T.Members) => this.link.request<T.CallResult>("POST", `actors/${id}/call`, call);

  classes = () => this.get<{ classes: T.GameClass[] }>("classes");
  defaults = (name: string) => this.get<T.Details>(`classes/${encodeURIComponent(name)}`);
  editDefaults = (name: string, edit: T.Members) =>
    this.link.request<T.Details>("PATCH", `classes/${encodeURIComponent(name)}`, edit);
  createBlueprint = (name: string, parent: string) =>
    this.link.request<T.Details>("POST", "blueprints", { name, parent });

  level = (spawned: boolean) => this.get<T.Level & { toml: string }>("level", { spawned });
  writeLevel = (name: string, spawned: boolean, overwrite: boolean) =>
    this.link.request<T.Level & { file: string }>("POST", "level", { name, spawned, overwrite });

  ticks = () => this.get<T.Ticks>("ticks");
  traffic = () => this.get<{ traffic: T.Traffic[] }>("traffic");
  players = () => this.get<{ players: T.Player[] }>("players");
  relevancy = (id: string, player: string) => this.get<T.Relevancy>(`actors/${id}/relevancy`, { player });

  private get<Answer>(path: string, query: Query = {}): Promise<Answer> {
    const parameters = Object.entries(query)
      .filter(([, value]) => value !== "")
      .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    return this.link.request("GET", parameters.length > 0 ? `${path}?${parameters.join("&")}` : path);
  }
}
