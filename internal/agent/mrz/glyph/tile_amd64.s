#include "textflag.h"

// Each of the tile's four rows is summed in a pair of registers.
#define ZERO(lo, hi) VXORPS lo, lo, lo; VXORPS hi, hi, hi
#define ACCUMULATE(factor, lo, hi) VBROADCASTSS factor, Y10; VFMADD231PS Y8, Y10, lo; VFMADD231PS Y9, Y10, hi
#define STORE(lo, hi) VMOVUPS lo, (DI); VMOVUPS hi, 32(DI); ADDQ DX, DI

// func vectorTile(c, a, b *float32, k, n, rowStep, colStep int)
TEXT ·vectorTile(SB), NOSPLIT, $0-56
	MOVQ c+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ k+24(FP), CX
	MOVQ n+32(FP), DX
	MOVQ rowStep+40(FP), R8
	MOVQ colStep+48(FP), R9
	LEAQ (R8)(R8*2), R10
	ZERO(Y0, Y1)
	ZERO(Y2, Y3)
	ZERO(Y4, Y5)
	ZERO(Y6, Y7)

next:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ACCUMULATE((SI), Y0, Y1)
	ACCUMULATE((SI)(R8*1), Y2, Y3)
	ACCUMULATE((SI)(R8*2), Y4, Y5)
	ACCUMULATE((SI)(R10*1), Y6, Y7)
	ADDQ R9, SI
	ADDQ DX, BX
	DECQ CX
	JNZ  next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET
