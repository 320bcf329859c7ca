# The screen: float32 counts twice as fast, and can prove that a candidate has too many mistakes.
#
# Scale w and x to length 1, which changes no sign and makes Σ|w_j·x_j| ≤ 1. In float32, each of the
# d + 1 products passes through at most d + 3 roundings: two conversions, the multiplication and d
# additions. Each is off by a share u = 2⁻²⁴ at most, so while (d + 3)·u < 1/8 the sum is within
# (8/7)·(d + 3)·u of the truth. The margin below is 2·(d + 3)·u. What it has to spare is far more
# than underflow can lose (2⁻¹²⁶ a step) and than the float64 score's own error ((d + 1)·2⁻⁵³). So
# when the screen's y·wᵀx is below −margin, the reference's is below zero: a mistake for any sign0.

cdef enum:
    NARROWEST_SCREENED = 6  # below this, scaling a candidate costs more than float32 saves
    WIDEST_SCREENED = 1 << 20  # the proof needs (d + 3)·u < 1/8


cdef inline float screen_margin(Py_ssize_t d) noexcept nogil:
    return SCREEN_BOUND * (d + 3) * FLT_EPSILON


cdef inline double to_unit_length(double first, const double* rest, Py_ssize_t d) noexcept nogil:
    """The factor that gives (first, rest) length 1.

    It is 0 for a vector so long or so short that float64 might overflow or underflow on it.
    Its screened scores are then all 0, which proves nothing.
    """
    cdef double s = first * first + rough_dot(rest, rest, d)
    return 1 / sqrt(s) if 1e-200 < s < 1e200 else 0
