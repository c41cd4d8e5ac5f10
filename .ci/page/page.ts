// The types that the page's JSDoc comments name. `server.ts` is made from the server's structs.

import type { LiveGame } from "../../api/pages/static/core/live.js";
import type { Form } from "../../api/pages/static/forms/form.js";
import type * as drafting from "../../api/pages/static/map/drafting.js";
import type { Reel } from "../../api/pages/static/map/reel.js";
import type * as server from "./server.js";

declare global {
  type AlbumPage = server.AlbumPage;
  type ArmySeen = server.ArmySeen;
  type BattleSeen = server.BattleSeen;
  type Brief = server.Brief;
  type Cause = server.Cause;
  type Change = server.Change;
  type Changed = server.Changed;
  type Chapter = server.Chapter;
  type Choice = server.Choice;
  type Destination = server.DestinationStatus;
  type Destinations = server.Destinations;
  type Deadline = server.Deadline;
  type Deadlines = server.Deadlines;
  /** Only a scenario's form has more than the server's plain field. */
  type Field = server.Field & { among?: string[]; made?: boolean; ways?: Field[] };
  type ForceCost = server.ForceCost;
  type Fortunes = server.Fortunes;
  type Frame = server.Frame;
  type Grid = server.Grid;
  type GridColumn = server.GridColumn;
  type GridPlan = server.GridPlan;
  type GroundPlan = server.GroundPlan;
  type Luck = server.Luck;
  type MapMoment = server.MapMoment;
  type MapView = server.MapView;
  type Misfit = server.Misfit;
  type Mistake = server.Mistake;
  type Moment = server.Moment;
  type Gazette = server.Gazette;
  type News = server.News;
  type Owed = server.Owed;
  type Task = server.Task;
  type Old = server.Old;
  type Paging = server.Paging;
  type Piece = server.Piece;
  type Post = server.SeenPost;
  type Prose = server.Prose;
  type Preview = server.Preview;
  type Prompt = server.Asked;
  type Proof = server.Proof;
  type Pulse = server.Pulse;
  type Question = server.Question;
  type Review = server.Review;
  type SetUpForm = server.ScenarioForm;
  type Situation = server.Situation;
  type Summary = server.Summary;
  type Rolled = server.Rolled;
  type Happening = server.Record["events"][number];
  type Told = server.Told;
  type Trial = server.Trial;
  type Verdict = server.Verdict;
  type View = server.View;

  /** The server's description of a form. The page may add `options` for its Sender. */
  type Offer = Pick<server.Form, "type" | "label" | "fields"> &
    Partial<server.Form> & { options?: Row };
  type Refusal = Partial<server.Problem> & { detail: string };
  /** A piece that is on the table. */
  type Standing = Piece & { at: server.Point };
  type Path = (string | number)[];
  type Row = Record<string, any>;

  /** The element that `h` builds from a selector such as `p.quiet`. */
  type Built<Selector> = Selector extends `${infer Tag}.${string}`
    ? Built<Tag>
    : HTMLElementTagNameMap[Selector & keyof HTMLElementTagNameMap];

  /** What a game's page is served with. */
  interface Given {
    /** The name of the view that it is served with, and the prefix of its scripts. */
    answer: string;
    static: string;
    /** The server's address for other people. */
    site: string;
    held: string[];
    admin: boolean;
    reachesCampaign: boolean;
    hasEditor: boolean;
    lacks: string[];
    /** Whether this seat is sent notices. */
    hasMap: boolean;
    /** The id that a battle has in its campaign. */
    inCampaign: string;
    titles: Record<string, string>;
    badges: Record<string, string>;
    looks: Record<string, string>;
    headline: string[];
    sheets: string[];
  }

  /** One of a game's screens. `show` is called each time that it comes into sight. */
  interface Tab {
    node: HTMLElement;
    show?(): unknown;
  }

  type Drafting = drafting.Drafting;
  type Game = LiveGame;
  /** What the views need of a game, which a saved replay has too. */
  type Shown =
    | (Game & { saved?: false })
    | (Pick<Game, "view" | "titles" | "badges" | "looks"> & { saved: true });
  type Scene = ReturnType<Reel["scene"]>;

  /** One control's field, its value, and how to set it. */
  interface Slot {
    field: Field;
    path: Path;
    key: string;
    value: any;
    form: Form;
    inTable?: boolean;
    type(value: unknown): void;
    set(value: unknown): void;
    choose(value: unknown): void;
  }

  /** What a GET under a game's address gives. */
  interface Answers {
    "": View;
    "/album": AlbumPage;
    "/battles": server.Fixtures;
    "/brief": Brief;
    "/career": server.Career;
    "/changed": Changed[];
    "/chronicle": server.ChroniclePage;
    "/deadline": Deadlines;
    "/faces": Luck[];
    "/force": server.Force;
    "/gazette": Gazette;
    "/home": server.Home;
    "/ledger": server.LedgerPage;
    "/log": Told[];
    "/luck": Fortunes;
    "/map": MapView;
    "/map/way": server.Way;
    "/map-turns": MapMoment[];
    "/news": server.News;
    "/powers": { forms: Offer[] };
    "/correctable": {
      values: { name: string; owner: string; value: any; field: Field }[];
    };
    "/replay": server.Replay;
    "/rules-text": { text: string };
    "/scenario": { scenario: Row; fields: Field[] };
    "/sheets": Record<string, Row[]>;
    "/standings": server.Standings;
    "/subscriptions": server.Subscriptions;
    "/summary": Summary;
    "/verify": Verdict;
    "/why": server.Why;
  }
}
