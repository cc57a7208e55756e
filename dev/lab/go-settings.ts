/** Go programs spend much of their start, and of a busy run, on collecting a heap that is still small. */
export const GO_SETTINGS = { GOGC: '300' };
