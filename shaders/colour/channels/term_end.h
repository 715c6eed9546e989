// Takes back what colour/channels/term_begin.h defined for the terms' functions.

#undef LEAST
#undef GREATEST
#undef DIVIDE
#undef REDUCE
#undef COPY_SIGN
#undef EXPONENT_OF
#undef POWER_OF_TWO
#ifdef DOUBLES
#undef real
#define real double
#endif
