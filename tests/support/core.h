/* The core's C headers, for C++. */
#pragma once

extern "C" {
#include "base/cpu.h"
#include "base/modular.h"
#include "fields/invert_all.h"
#include "batch/schemes.h"
#include "curves/curve.h"
#include "curves/prime/generic.h"
#include "curves/recode.h"
#include "fields/divide.h"
#include "fields/primality.h"
#include "kernels/divsteps.h"
#include "kernels/scan.h"
#include "schemes/ecdh.h"
#include "schemes/ecdsa.h"
#include "schemes/keys.h"
#include "schemes/nonce.h"
#include "schemes/table_keys.h"
}
