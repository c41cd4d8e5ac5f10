import { byId } from "./core/dom.js";

byId("print").addEventListener("click", () => window.print());
