; Mandelscope's classic fractals, in Fractint's formula language. Lines that begin with ;@ give the home view
; (the centre and the zoom) and the first values of the parameters. To other programs they are comments.

Newton {
  ; Newton's method for z^p1 = 1
  ;@ view = 0, 0, 1.4
  ;@ look = basins
  ;@ p1 = 3 ; The power
  ;@ p2 = 1 ; The stride
  z = pixel :
  w = z^(p1 - 1)
  step = p2*(z*w - 1)/(p1*w)
  z = z - step
  |step| > 1e-8
}

Nova {
  ; Newton's method, pushed by
  ; the pixel at each step
  ;@ view = -0.4, 0, 2.3
  ;@ p1 = 3 ; The power
  ;@ p2 = 1 ; The stride
  z = 1 :
  w = z^(p1 - 1)
  step = p2*(z*w - 1)/(p1*w)
  step = step - pixel
  z = z - step
  |step| > 1e-8
}

Phoenix {
  ; Ushiki's map, which
  ; remembers its last point
  ;@ view = 0, 0, 1.5
  ;@ p1 = 0.5667 ; The constant
  ;@ p2 = -0.5 ; The memory
  z = flip(pixel), last = 0 :
  next = z*z + p1 + p2*last
  last = z, z = next
  |z| <= 65536
}

Magnet {
  ; From a model of magnetism.
  ; Orbits escape, or go to 1
  ;@ view = 1.35, 0, 0.8
  z = 0, c = pixel :
  z = (z*z + c - 1)/(2*z + c - 2)
  z = z*z
  |z| < 1e6 && |z - 1| > 1e-8
}

Magnet-2 {
  ; The same on another lattice
  ;@ view = 1.1, 0, 1.35
  z = 0, c = pixel
  a = 3*(c - 1), b = 3*(c - 2)
  d = (c - 1)*(c - 2) :
  w = z*(3*z + b) + d + 1
  z = sqr((z*(z*z + a) + d)/w)
  |z| < 1e6 && |z - 1| > 1e-8
}

Barnsley {
  ; Two maps, one for each
  ; half of the plane
  ;@ view = 0, 0, 0.65
  ;@ p1 = 1.1, 0.6 ; The factor
  z = pixel :
  if (real(z) >= 0)
    z = (z - 1)*p1
  else
    z = (z + 1)*p1
  endif
  |z| <= 64
}

Lambda {
  ; The logistic map
  ;@ view = 1, 0, 1
  z = 0.5 :
  z = pixel*z*(1 - z)
  |z| <= 1e8
}

Spider {
  ; The constant moves too
  ;@ view = -0.55, 0, 1.6
  ;@ p1 = 0.5 ; What c keeps
  z = c = pixel :
  z = z*z + c
  c = p1*c + z
  |z| <= 65536
}

Complex-power {
  ; Any power of z
  ;@ view = -0.25, 0, 1.4
  ;@ p1 = 3, 0.2 ; The power
  z = pixel :
  z = z^p1 + pixel
  |z| <= 65536
}

Sine {
  ; A function, times a constant
  ;@ view = 0, 0, 0.7
  ;@ p1 = 1, 0.3 ; The factor
  ;@ fn1 = sin
  z = pixel :
  z = p1*fn1(z)
  |z| <= 4096
}

Lyapunov {
  ; The logistic map, whose rate is
  ; x or y by the binary digits of p1
  ;@ view = 2.77, 3.3, 2.9
  ;@ look = lyapunov
  ;@ p1 = 20 ; The sequence
  z = 0.5, rest = 0, steps = 0, sum = 0 :
  if (rest < 1)
    rest = floor(abs(real(p1)))
  endif
  half = floor(rest/2), digit = rest - 2*half
  rest = half
  rate = real(pixel) + digit*(imag(pixel) - real(pixel))
  z = rate*z*(1 - z), steps = steps + 1
  ; The first quarter lets the orbit settle
  if (4*steps > maxit)
    sum = sum + log(|rate*(1 - 2*z)| + 1e-9)
  endif
  steps < maxit && |z| < 1e4 :
  exponent = real(sum)/(1.5*real(maxit))
  if (|z| < 1e4)
    128 + 128*exponent/(abs(exponent) + 0.4)
  else
    -1
  endif
}
