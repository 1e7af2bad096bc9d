package centrifugo

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// encodedData is how a client's bytes come under Centrifugo's binary_encoding. Without
// that they come as JSON, and Centrifugo fails the call itself for any that it cannot write out again.
type encodedData struct {
	B64Data []byte `json:"b64data"`
}

func (e encodedData) moveTo(data *jsontext.Value) {
	if e.B64Data != nil {
		*data = e.B64Data
	}
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom, to take the data in either form.
func (r *ConnectRequest) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type plain ConnectRequest
	var call struct {
		plain
		encodedData
	}
	err := json.UnmarshalDecode(decoder, &call)
	call.moveTo(&call.Data)
	*r = ConnectRequest(call.plain)
	return err
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom, to take the data in either form.
func (r *PublishRequest) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type plain PublishRequest
	var call struct {
		plain
		encodedData
	}
	err := json.UnmarshalDecode(decoder, &call)
	call.moveTo(&call.Data)
	*r = PublishRequest(call.plain)
	return err
}
