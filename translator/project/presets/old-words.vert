// ESSL 1.00's words, for a vertex shader that is compiled as 3.00.
#define attribute in
#define varying out
#define texture2D texture
