/**
 * The shapes of what Python sends. Each mirrors the dataclass of the same name in this package.
 *
 * @typedef {(ArrayLike<number> & {shape?: number[]})} Numbers
 * @typedef {[number, number]} Pair
 * @typedef {{type: "Raster" | "Points" | "Lines" | "Texts"} & Record<string, any>} Layer
 * @typedef {{key: string, figure: string, under: Layer[], over: Layer[], description: string}} PanelSpec
 * @typedef {{panels: PanelSpec[], areas: string[], columns: number[], rows: number[]}} BoardSpec
 * @typedef {{key: string, title: string, columns: string[], rows: string[][], marked: number[], tool: string}} Table
 * @typedef {{sentence: string, formula: string[]}} Explanation
 * @typedef {{text: string, marked: Pair}} Source
 * @typedef {{lines: string[], layers: Record<string, Layer[]>}} Tip
 * @typedef {{key: string, label: string, pressed: ?boolean, shortcut: string}} Action
 * @typedef {{label: string, name: string, prominent: boolean}} Download
 * @typedef {{first: number, stride: number, count: number}} Want
 * @typedef {{outcome: [string, string][], tables: Table[]}} Results
 * @typedef {{upload: ?number}} Preview
 */

/**
 * @typedef {object} Frame
 * @property {Record<string, Layer[]>} layers
 * @property {Record<string, [Pair, Pair]>} ranges
 * @property {Record<string, object[]>} restyle
 * @property {Table[]} tables
 * @property {string} status
 */

/** @typedef {{t: number, frame: Frame, notes: [string, Explanation][], source: ?Source}} Shot */

/**
 * @typedef {object} Tool
 * @property {string} key
 * @property {string} label
 * @property {string[]} panels
 * @property {"cells" | "dots" | "path" | "point" | "line"} trace
 * @property {string} colour
 * @property {number} size
 * @property {?[number, string]} rubs_out
 */

/**
 * @typedef {object} Edit
 * @property {string} id
 * @property {string} tool
 * @property {string} panel
 * @property {Pair[]} points
 * @property {number} index
 * @property {Pair} pixel
 * @property {number} step
 * @property {?string} text
 * @property {boolean} done
 */

/**
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} work
 * @property {string} problem
 * @property {string} link
 * @property {boolean} isDefault
 * @property {string} caption
 * @property {?Preview} preview
 * @property {Download[]} downloads
 * @property {?BoardSpec} board
 * @property {string} unit
 * @property {boolean} live
 * @property {number[]} speeds
 * @property {number} speed
 * @property {Tool[]} tools
 * @property {Action[]} actions
 */

/**
 * @typedef {object} Reply
 * @property {?Scene} scene
 * @property {?number} opening
 * @property {Shot[]} shots
 * @property {number} recorded
 * @property {boolean} finished
 * @property {?Results} results
 * @property {?{gesture: string, label: string, initial: string}} prompt
 * @property {string[]} notices
 * @property {boolean} canUndo
 * @property {boolean} sync
 */

/**
 * Where the page is, from `component.py`.
 * @typedef {object} Page
 * @property {string} base
 * @property {string} api
 * @property {string} assets
 * @property {string} desk
 * @property {string} lesson
 * @property {number} revision
 * @property {string} title
 * @property {string[]} idea
 * @property {string} [question] The example's question for the class.
 * @property {boolean} hasQuestions
 * @property {number} frameRate
 * @property {boolean} [watching] Someone else's run, which can be looked at but not changed.
 * @property {Record<string, [string, string]>} palette
 */

export {};
